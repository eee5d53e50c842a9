package io.trinoretention.tests.product;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A proxy for a REST catalog that can block one commit, so that a test can overlap it deterministically.
 */
final class CommitDelayingProxy
        implements AutoCloseable
{
    private final URI catalogUri;
    private final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicBoolean blocksNextCommit = new AtomicBoolean();
    private final CompletableFuture<Void> blocked = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    CommitDelayingProxy(String catalogUri)
            throws IOException
    {
        this.catalogUri = URI.create(catalogUri);
        server.createContext("/", this::forwardRequest);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    String getUri()
    {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /**
     * Returns a future that completes when the next commit has arrived and is blocked.
     */
    CompletableFuture<Void> blockNextCommit()
    {
        blocksNextCommit.set(true);
        return blocked;
    }

    void releaseCommit()
    {
        released.complete(null);
    }

    @Override
    public void close()
    {
        releaseCommit();
        server.stop(0);
        client.close();
    }

    private void forwardRequest(HttpExchange exchange)
            throws IOException
    {
        try (exchange) {
            String method = exchange.getRequestMethod();
            HttpRequest request = HttpRequest.newBuilder(catalogUri.resolve(exchange.getRequestURI()))
                    .header("Content-Type", "application/json")
                    .method(method, BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()))
                    .build();
            boolean isCommit = method.equals("POST") && request.uri().getPath().matches(".*/tables/[^/]+");
            if (isCommit && blocksNextCommit.getAndSet(false)) {
                blocked.complete(null);
                released.join();
            }
            HttpResponse<byte[]> response = client.sendAsync(request, BodyHandlers.ofByteArray()).join();
            exchange.sendResponseHeaders(response.statusCode(), response.body().length == 0 ? -1 : response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }
}

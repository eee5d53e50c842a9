package io.trinoretention.tests.product;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Optional;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reads the first rows of a query, and then stops. JDBC cannot, because it reads 50,000 rows ahead.
 */
final class PausedClient
{
    private static final Pattern NEXT_URI = Pattern.compile("\"nextUri\":\"([^\"]+)\"");

    private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String response;
    private Optional<URI> nextUri;

    PausedClient(int port, String sql)
            throws IOException, InterruptedException
    {
        sendRequest(HttpRequest.newBuilder(URI.create("http://127.0.0.1:%s/v1/statement".formatted(port))).POST(BodyPublishers.ofString(sql)));
        while (!response.contains("\"data\":[")) {
            assertThat(nextUri).as(response).isPresent();
            sendRequest(HttpRequest.newBuilder(nextUri.orElseThrow()));
        }
    }

    String readFinalResponse()
            throws IOException, InterruptedException
    {
        while (nextUri.isPresent()) {
            sendRequest(HttpRequest.newBuilder(nextUri.orElseThrow()));
        }
        return response;
    }

    void cancel()
            throws IOException, InterruptedException
    {
        if (nextUri.isPresent()) {
            sendRequest(HttpRequest.newBuilder(nextUri.orElseThrow()).DELETE());
        }
        http.close();
    }

    private void sendRequest(HttpRequest.Builder request)
            throws IOException, InterruptedException
    {
        request.header("X-Trino-User", "admin");
        request.header("X-Trino-Path", "retention.system");
        response = http.send(request.build(), BodyHandlers.ofString()).body();
        nextUri = NEXT_URI.matcher(response).results().findFirst().map(match -> URI.create(match.group(1)));
    }
}

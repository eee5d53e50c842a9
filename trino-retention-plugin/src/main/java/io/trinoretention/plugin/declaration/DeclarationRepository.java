package io.trinoretention.plugin.declaration;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.airlift.log.Logger;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.plugin.tablefunction.AbstractSourceFunction;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.ALREADY_EXISTS;
import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;
import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNullElse;

/**
 * A directory with one JSON file per declared source. The file name is the URL-encoded schema name, so it cannot contain a path separator.
 */
public final class DeclarationRepository
{
    private static final Logger log = Logger.get(DeclarationRepository.class);

    private static final String VERSION_KEY = "version";
    private static final int VERSION = 1;
    private static final String SUFFIX = ".json";
    private static final int MAX_FILE_NAME_LENGTH = 200;
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Path directory;

    public DeclarationRepository(Path directory)
    {
        this.directory = directory.toAbsolutePath();
    }

    public List<String> listSchemaNames()
    {
        return List.copyOf(listFiles().keySet());
    }

    public Optional<SourceDeclaration> read(String schema)
    {
        return Optional.ofNullable(listFiles().get(schema)).flatMap(DeclarationRepository::readFile);
    }

    public synchronized void create(String schema, SourceDeclaration declaration)
    {
        if (listFiles().containsKey(schema)) {
            throw new TrinoException(ALREADY_EXISTS, "Schema '%s' already exists".formatted(schema));
        }
        declaration.getStore().ifPresent(this::checkStoreIsUnused);
        String name = URLEncoder.encode(schema, UTF_8) + SUFFIX;
        if (name.length() > MAX_FILE_NAME_LENGTH) {
            throw invalidDeclaration("The schema name is too long: its file name has %s characters, and the limit is %s. Choose a shorter name"
                    .formatted(name.length(), MAX_FILE_NAME_LENGTH));
        }
        ObjectNode content = JSON.createObjectNode().put(VERSION_KEY, VERSION);
        content.setAll(JSON.<ObjectNode>valueToTree(declaration.getProperties()));
        try {
            // the atomic move ensures that neither a concurrent reader nor a restart sees a partial file
            Path temporaryFile = Files.createDirectories(directory).resolve(UUID.randomUUID() + ".tmp");
            Files.writeString(temporaryFile, content.toPrettyString() + "\n", StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            Files.move(temporaryFile, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        catch (IOException e) {
            throw createWriteException(e, "add the file %s with the content %s".formatted(name, content));
        }
    }

    /**
     * Returns true if the declaration existed.
     */
    public synchronized boolean delete(String schema)
    {
        Path file = listFiles().get(schema);
        try {
            return file != null && Files.deleteIfExists(file);
        }
        catch (IOException e) {
            throw createWriteException(e, "change or remove the file " + file.getFileName());
        }
    }

    private void checkStoreIsUnused(CatalogSchemaTableName store)
    {
        listFiles().forEach((schema, file) -> {
            if (findStore(file).equals(Optional.of(store))) {
                throw invalidDeclaration("The store %s is already declared by the schema %s. Name a new store".formatted(store, SqlText.quoteValue(schema)));
            }
        });
    }

    private static Optional<CatalogSchemaTableName> findStore(Path file)
    {
        try {
            return readFile(file).flatMap(SourceDeclaration::getStore);
        }
        catch (RetentionException _) {
            // an invalid declaration cannot refresh a store, and must not block other schemas
            return Optional.empty();
        }
    }

    private static Optional<SourceDeclaration> readFile(Path file)
    {
        try {
            return Optional.of(parseDeclaration(Files.readAllBytes(file)));
        }
        catch (NoSuchFileException _) {
            // dropped since it was listed, or the link of a key that is being removed from a ConfigMap
            return Optional.empty();
        }
        catch (IOException | RetentionException e) {
            String cause = e instanceof JsonProcessingException jsonException ? jsonException.getOriginalMessage() : e.getMessage();
            throw invalidDeclaration("The file %s in retention.sources-dir is broken: %s".formatted(file.getFileName(), cause));
        }
    }

    private static SourceDeclaration parseDeclaration(byte[] json)
            throws IOException
    {
        Map<String, Object> properties = JSON.readValue(json, new TypeReference<>() {});
        Object version = properties == null ? null : properties.remove(VERSION_KEY);
        if (!Objects.equals(version, VERSION)) {
            throw invalidDeclaration("its version is %s, and this release reads %s".formatted(requireNonNullElse(version, "missing"), VERSION));
        }
        return SourceDeclaration.of(properties);
    }

    // Empty for a missing or unreadable directory, so that listing the catalog never fails
    private SortedMap<String, Path> listFiles()
    {
        SortedMap<String, Path> files = new TreeMap<>();
        for (String name : listFileNames()) {
            if (name.endsWith(SUFFIX) && name.length() > SUFFIX.length()) {
                files.put(decodeSchemaName(name.substring(0, name.length() - SUFFIX.length())), directory.resolve(name));
            }
        }
        files.keySet().removeAll(Set.of(AbstractSourceFunction.SCHEMA, "information_schema"));
        return files;
    }

    private List<String> listFileNames()
    {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
        catch (NoSuchFileException _) {
            return List.of();
        }
        catch (IOException e) {
            log.warn("Cannot list retention.sources-dir, so no declared source is visible: %s", e);
            return List.of();
        }
    }

    private static String decodeSchemaName(String stem)
    {
        // a manually created file name can contain a percent sign that is not an escape
        return URLDecoder.decode(stem.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8).toLowerCase(ENGLISH);
    }

    private static TrinoException createWriteException(IOException cause, String fileChange)
    {
        String message = "Cannot write to retention.sources-dir: %s. If it is deployed read-only, as a ConfigMap is, %s".formatted(cause, fileChange);
        return new TrinoException(CONFIGURATION_INVALID, message, cause);
    }
}

package io.trinoretention.plugin.declaration;

import io.trino.spi.TrinoException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

final class TestDeclarationRepository
{
    private static final String DECLARATION = "{\"version\": 1, \"source\": \"hive.app.events\", \"max_days\": %s}";

    @Test
    void testConfigMapUpdate(@TempDir Path directory)
            throws IOException
    {
        ConfigMapVolume volume = new ConfigMapVolume(directory);
        DeclarationRepository repository = new DeclarationRepository(directory);
        volume.update(Map.of("shop.json", DECLARATION.formatted(7), "site.json", DECLARATION.formatted(8)));
        assertThat(repository.listSchemaNames()).containsExactly("shop", "site");
        assertThat(repository.read("shop").orElseThrow().getProperties()).containsEntry("max_days", 7);

        volume.update(Map.of("shop.json", DECLARATION.formatted(9)));
        assertThat(repository.read("shop").orElseThrow().getProperties()).containsEntry("max_days", 9);
        assertThat(repository.read("site")).isEmpty();
    }

    @Test
    void testWriteErrorContainsTheDeclarationFile(@TempDir Path directory)
            throws IOException
    {
        SourceDeclaration declaration = SourceDeclaration.of(Map.of("source", "hive.app.events", "segments", List.of("country"), "keep_ids", true));
        // file permissions would not stop the user root
        DeclarationRepository unwritable = new DeclarationRepository(Files.createFile(directory.resolve("file")));
        String message = catchThrowableOfType(TrinoException.class, () -> unwritable.create("shop", declaration)).getMessage();
        assertThat(message).contains("add the file shop.json with the content {");

        Files.writeString(directory.resolve("shop.json"), message.substring(message.indexOf('{')));
        assertThat(new DeclarationRepository(directory).read("shop").orElseThrow().getProperties()).isEqualTo(declaration.getProperties());
    }
}

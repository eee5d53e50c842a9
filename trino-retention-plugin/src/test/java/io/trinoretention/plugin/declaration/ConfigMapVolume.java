package io.trinoretention.plugin.declaration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

/**
 * The layout in which Kubernetes mounts a ConfigMap: each key links into {@code ..data}, which links to the directory of the current version.
 */
public record ConfigMapVolume(Path directory)
{
    /**
     * Switches to a new version. The link of a removed key is left dangling, as it is for a moment in Kubernetes.
     */
    public void update(Map<String, String> files)
            throws IOException
    {
        Path versionDirectory = Files.createTempDirectory(Files.createDirectories(directory), "..2024_03_01_");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(versionDirectory.resolve(file.getKey()), file.getValue());
        }
        Path temporaryLink = Files.createSymbolicLink(directory.resolve("..data_tmp"), versionDirectory.getFileName());
        Files.move(temporaryLink, directory.resolve("..data"), ATOMIC_MOVE);
        for (String name : files.keySet()) {
            if (!Files.isSymbolicLink(directory.resolve(name))) {
                Files.createSymbolicLink(directory.resolve(name), Path.of("..data", name));
            }
        }
    }
}

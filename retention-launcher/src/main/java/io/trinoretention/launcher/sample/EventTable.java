package io.trinoretention.launcher.sample;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.ParquetEventWriter.Event;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/**
 * A Hive table over the Parquet files of generated events.
 */
public record EventTable(String schema, String name, EventGenerator generator, List<EventColumn> columns, Order order)
{
    public enum Order
    {
        /**
         * One partition {@code dt} for each day, sorted by time.
         */
        TIME,
        /**
         * No partitions, and each user's events together.
         */
        USER,
        /**
         * No partitions, and a few large files that each hold many days, sorted by time.
         */
        LARGE_FILES,
        /**
         * No partitions, and large files in which every day is mixed with every other.
         */
        SHUFFLED,
    }

    private static final int USERS_PER_FILE = 100_000;
    private static final int LARGE_FILE_COUNT = 8;

    public String getQualifiedName()
    {
        return "hive.%s.%s".formatted(schema, name);
    }

    public Path getDirectory(Path dataDirectory)
    {
        return dataDirectory.resolve(getRelativeLocation());
    }

    /**
     * Writes the Parquet files unless an earlier run did. Needs no server.
     */
    public void writeFilesIfAbsent(Path dataDirectory)
            throws IOException
    {
        if (!Files.exists(getDirectory(dataDirectory))) {
            // renamed when complete, so that an interrupted run leaves no partial table
            Path stagingDirectory = Files.createTempDirectory(Files.createDirectories(dataDirectory), ".staging");
            writeFiles(stagingDirectory);
            Files.createDirectories(getDirectory(dataDirectory).getParent());
            Files.move(getDirectory(stagingDirectory), getDirectory(dataDirectory));
            MoreFiles.deleteRecursively(stagingDirectory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private void writeFiles(Path dataDirectory)
    {
        IntStream.range(0, getFileCount()).parallel().forEach(fileIndex -> {
            Path file = getDirectory(dataDirectory).resolve(getFileName(fileIndex));
            ParquetEventWriter.writeFile(file, columns, generateFileEvents(fileIndex).iterator());
        });
    }

    private int getFileCount()
    {
        return switch (order) {
            case TIME -> generator.getDistribution().dayCount();
            case USER -> Math.ceilDiv(generator.getDistribution().userCount(), USERS_PER_FILE);
            case LARGE_FILES, SHUFFLED -> LARGE_FILE_COUNT;
        };
    }

    private String getFileName(int fileIndex)
    {
        if (order == Order.TIME) {
            return "dt=%s/events.parquet".formatted(EventGenerator.FIRST_DAY.plusDays(fileIndex));
        }
        return fileIndex + ".parquet";
    }

    private Stream<Event> generateFileEvents(int fileIndex)
    {
        int userCount = generator.getDistribution().userCount();
        int dayCount = generator.getDistribution().dayCount();
        int fileCount = getFileCount();
        return switch (order) {
            case TIME, LARGE_FILES -> generateRange(0, userCount, fileIndex * dayCount / fileCount, (fileIndex + 1) * dayCount / fileCount, _ -> true)
                    .sorted(Comparator.comparingLong(Event::epochSecond));
            case USER -> generateRange(fileIndex * USERS_PER_FILE, Math.min((fileIndex + 1) * USERS_PER_FILE, userCount), 0, dayCount, _ -> true);
            case SHUFFLED -> generateRange(0, userCount, 0, dayCount, event -> event.epochSecond() % fileCount == fileIndex)
                    .sorted(Comparator.comparingLong(event -> generator.hash(event.user(), event.epochSecond())));
        };
    }

    public void register(SqlClient client)
            throws SQLException
    {
        String definitions = columns.stream()
                .map(column -> column.name() + " " + column.sqlType())
                .collect(joining(", "));
        client.execute("CREATE SCHEMA IF NOT EXISTS hive." + schema);
        // the table is external, so dropping one that has other columns loses no file
        String findColumn = "SELECT 1 FROM hive.information_schema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?";
        if (client.execute(findColumn, schema, name, columns.getLast().name()).rows().isEmpty()) {
            client.execute("DROP TABLE IF EXISTS " + getQualifiedName());
        }
        String create = "CREATE TABLE IF NOT EXISTS %s (%s) WITH (format = 'PARQUET', external_location = 'local:///%s'%s)";
        if (order != Order.TIME) {
            client.execute(create.formatted(getQualifiedName(), definitions, getRelativeLocation(), ""));
            return;
        }
        client.execute(create.formatted(getQualifiedName(), definitions + ", dt varchar", getRelativeLocation(), ", partitioned_by = ARRAY['dt']"));
        client.execute("CALL hive.system.sync_partition_metadata('%s', '%s', 'ADD')".formatted(schema, name));
    }

    private String getRelativeLocation()
    {
        // files that an earlier run wrote with other columns are not reused
        return "generated/%s/%s-%s".formatted(schema, name, columns.size());
    }

    private Stream<Event> generateRange(int firstUser, int endUser, int firstDay, int endDay, Predicate<Event> filter)
    {
        Stream.Builder<Event> events = Stream.builder();
        EventGenerator.EventConsumer consumer = (user, day, secondOfDay) -> {
            Event event = new Event(user, (EventGenerator.FIRST_DAY.toEpochDay() + day) * 86_400 + secondOfDay);
            if (filter.test(event)) {
                events.add(event);
            }
        };
        for (int user = firstUser; user < endUser && generator.getArrivalDay(user) < endDay; user++) {
            for (int day = Math.max(firstDay, generator.getArrivalDay(user)); day < endDay; day++) {
                generator.generateEvents(user, day, consumer);
            }
        }
        return events.build();
    }
}

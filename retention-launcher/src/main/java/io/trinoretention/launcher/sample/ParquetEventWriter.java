package io.trinoretention.launcher.sample;

import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageTypeParser;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

import static java.util.stream.Collectors.joining;

/**
 * Writes one Parquet file with the reference writer, so that the test data is independent of Trino.
 */
final class ParquetEventWriter
{
    record Event(int user, long epochSecond) {}

    private ParquetEventWriter() {}

    static void writeFile(Path file, List<EventColumn> columns, Iterator<Event> events)
    {
        try {
            Files.createDirectories(file.getParent());
            try (ParquetWriter<Event> writer = new WriterBuilder(file, columns).withCompressionCodec(CompressionCodecName.ZSTD).build()) {
                while (events.hasNext()) {
                    writer.write(events.next());
                }
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class WriterBuilder
            extends ParquetWriter.Builder<Event, WriterBuilder>
    {
        // Reading Hadoop's defaults takes longer than writing a small file
        private static final Configuration CONFIGURATION = new Configuration(false);

        private final List<EventColumn> columns;

        WriterBuilder(Path file, List<EventColumn> columns)
        {
            super(new LocalOutputFile(file));
            this.columns = columns;
            withConf(CONFIGURATION);
        }

        @Override
        protected WriterBuilder self()
        {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // abstract, although deprecated
        protected WriteSupport<Event> getWriteSupport(Configuration configuration)
        {
            return new EventWriteSupport(columns);
        }
    }

    private static final class EventWriteSupport
            extends WriteSupport<Event>
    {
        private final List<EventColumn> columns;
        private RecordConsumer recordConsumer;

        EventWriteSupport(List<EventColumn> columns)
        {
            this.columns = columns;
        }

        @Override
        @SuppressWarnings("deprecation") // abstract, although deprecated
        public WriteContext init(Configuration configuration)
        {
            String schema = columns.stream().map(EventColumn::parquetField).collect(joining(" ", "message event { ", " }"));
            return new WriteContext(MessageTypeParser.parseMessageType(schema), Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer consumer)
        {
            recordConsumer = consumer;
        }

        @Override
        public void write(Event event)
        {
            recordConsumer.startMessage();
            for (int index = 0; index < columns.size(); index++) {
                EventColumn column = columns.get(index);
                recordConsumer.startField(column.name(), index);
                column.writer().write(recordConsumer, event.user(), event.epochSecond());
                recordConsumer.endField(column.name(), index);
            }
            recordConsumer.endMessage();
        }
    }
}

package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Work;
import java.nio.file.Path;
import java.text.DateFormat;
import java.text.NumberFormat;
import java.util.Collections;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.database.JdbcPagingItemReader;
import org.springframework.batch.infrastructure.item.database.Order;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.infrastructure.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.batch.infrastructure.item.database.builder.JdbcPagingItemReaderBuilder;
import org.springframework.batch.infrastructure.item.file.LineMapper;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemReaderBuilder;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemWriterBuilder;
import org.springframework.batch.infrastructure.item.file.mapping.FieldSetMapper;
import org.springframework.batch.infrastructure.item.file.mapping.RecordFieldSetMapper;
import org.springframework.batch.infrastructure.item.file.transform.DefaultFieldSetFactory;
import org.springframework.batch.infrastructure.item.file.transform.DelimitedLineTokenizer;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.core.RowMapper;

/** Stock readers and writers. */
record StockParts<T>(DataSource dataSource, StockMapping<T> mapping) {

    ItemReader<T> cursor(Origins.Origin origin, Part part, int fetchSize, RowMapper<T> mapper) {
        return new JdbcCursorItemReaderBuilder<T>()
                .name("cursor")
                .dataSource(origin.pool())
                .sql("select * from " + origin.table() + " where " + part.condition() + " order by id")
                .connectionAutoCommit(false)
                .fetchSize(fetchSize)
                .verifyCursorPosition(false)
                .rowMapper(mapper)
                .build();
    }

    ItemReader<T> paging(Part part, int pageSize, RowMapper<T> mapper) throws Exception {
        JdbcPagingItemReader<T> reader = new JdbcPagingItemReaderBuilder<T>()
                .name("paging")
                .dataSource(dataSource)
                .selectClause("*")
                .fromClause("source")
                .whereClause(part.condition())
                .sortKeys(Map.of("id", Order.ASCENDING))
                .pageSize(pageSize)
                .rowMapper(mapper)
                .build();
        reader.afterPropertiesSet();
        return reader;
    }

    /** The stock CSV parser. Left alone, it would make a date format and a number format for each line. */
    ItemReader<T> tokenizing(Part part, FieldSetMapper<T> mapper) {
        DelimitedLineTokenizer tokenizer = new DelimitedLineTokenizer();
        tokenizer.setFieldSetFactory(new DefaultFieldSetFactory(DateFormat.getInstance(), NumberFormat.getInstance()));
        if (mapper instanceof RecordFieldSetMapper) {
            tokenizer.setNames("id", "name", "amount", "status", "createdDate");
        }
        return file(part.file(), (line, number) -> mapper.mapFieldSet(tokenizer.tokenize(line)));
    }

    /** No CSV parser at all: it would misread a quoted field. */
    ItemReader<T> splitting(Part part) {
        return file(part.file(), (line, number) -> mapping.fromFields().apply(line.split(",", -1)));
    }

    ItemReader<T> file(Path file, LineMapper<T> mapper) {
        return new FlatFileItemReaderBuilder<T>()
                .name("file")
                .resource(new FileSystemResource(file))
                .lineMapper(mapper)
                .build();
    }

    /** @param skipping whether an upsert leaves a row unwritten that it would not change */
    ItemWriter<T> table(Rows rows, Work work, boolean skipping) {
        String places =
                String.join(", ", Collections.nCopies(rows.shape().fields().size(), "?"));
        JdbcBatchItemWriter<T> writer = new JdbcBatchItemWriterBuilder<T>()
                .dataSource(dataSource)
                .sql("insert into target values (" + places + ")" + work.onConflict()
                        + (skipping ? " where target is distinct from excluded" : ""))
                .assertUpdates(false)
                .itemPreparedStatementSetter(mapping.setter())
                .build();
        writer.afterPropertiesSet();
        return writer;
    }

    /** Forced to the disk with each chunk, or a crash could lose rows that a checkpoint has counted. */
    ItemWriter<T> file(Path file) {
        return new FlatFileItemWriterBuilder<T>()
                .name("export")
                .resource(new FileSystemResource(file))
                .lineAggregator(mapping.toLine())
                .forceSync(true)
                .build();
    }
}

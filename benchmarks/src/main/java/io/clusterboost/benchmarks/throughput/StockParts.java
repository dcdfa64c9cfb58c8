package io.clusterboost.benchmarks.throughput;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.DateFormat;
import java.text.NumberFormat;
import java.time.LocalDateTime;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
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
import org.springframework.batch.infrastructure.item.file.transform.DefaultFieldSetFactory;
import org.springframework.batch.infrastructure.item.file.transform.DelimitedLineTokenizer;
import org.springframework.core.io.FileSystemResource;

/** Stock readers and the stock writer, with every mapping written by hand and by position. */
record StockParts(DataSource dataSource) {

    ItemReader<Payment> cursor(Part part, int fetchSize) {
        return new JdbcCursorItemReaderBuilder<Payment>()
                .name("cursor")
                .dataSource(dataSource)
                .sql("select * from source where " + part.condition() + " order by id")
                .connectionAutoCommit(false)
                .fetchSize(fetchSize)
                .verifyCursorPosition(false)
                .rowMapper(StockParts::payment)
                .build();
    }

    ItemReader<Payment> paging(Part part, int pageSize) throws Exception {
        JdbcPagingItemReader<Payment> reader = new JdbcPagingItemReaderBuilder<Payment>()
                .name("paging")
                .dataSource(dataSource)
                .selectClause("*")
                .fromClause("source")
                .whereClause(part.condition())
                .sortKeys(Map.of("id", Order.ASCENDING))
                .pageSize(pageSize)
                .rowMapper(StockParts::payment)
                .build();
        reader.afterPropertiesSet();
        return reader;
    }

    ItemReader<Payment> file(Path file, LineMapper<Payment> mapper) {
        return new FlatFileItemReaderBuilder<Payment>()
                .name("file")
                .resource(new FileSystemResource(file))
                .lineMapper(mapper)
                .build();
    }

    /** The stock CSV parser. Left alone, it would make a date format and a number format for each line. */
    static LineMapper<Payment> tokenizing() {
        DelimitedLineTokenizer tokenizer = new DelimitedLineTokenizer();
        tokenizer.setFieldSetFactory(new DefaultFieldSetFactory(DateFormat.getInstance(), NumberFormat.getInstance()));
        return (line, number) -> payment(tokenizer.tokenize(line).getValues());
    }

    /** No CSV parser at all: it would misread a quoted field, of which this input has none. */
    static LineMapper<Payment> splitting() {
        return (line, number) -> payment(line.split(",", -1));
    }

    ItemWriter<Payment> writer() {
        JdbcBatchItemWriter<Payment> writer = new JdbcBatchItemWriterBuilder<Payment>()
                .dataSource(dataSource)
                .sql("insert into target values (?, ?, ?, ?, ?)")
                .assertUpdates(false)
                .itemPreparedStatementSetter((payment, statement) -> {
                    statement.setLong(1, payment.id());
                    statement.setString(2, payment.name());
                    statement.setBigDecimal(3, payment.amount());
                    statement.setString(4, payment.status());
                    statement.setObject(5, payment.createdDate());
                })
                .build();
        writer.afterPropertiesSet();
        return writer;
    }

    private static Payment payment(ResultSet row, int number) throws SQLException {
        return new Payment(
                row.getLong(1),
                row.getString(2),
                row.getBigDecimal(3),
                row.getString(4),
                row.getObject(5, LocalDateTime.class));
    }

    @SuppressWarnings("NullAway") // A field set may hold nulls, and this input has none.
    private static Payment payment(@Nullable String[] fields) {
        return new Payment(
                Long.parseLong(fields[0]),
                fields[1],
                new BigDecimal(fields[2]),
                fields[3],
                LocalDateTime.parse(fields[4]));
    }
}

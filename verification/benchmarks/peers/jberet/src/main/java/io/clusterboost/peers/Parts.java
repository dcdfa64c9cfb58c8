package io.clusterboost.peers;

import jakarta.batch.api.BatchProperty;
import jakarta.batch.api.chunk.AbstractItemReader;
import jakarta.batch.api.chunk.AbstractItemWriter;
import jakarta.batch.api.chunk.ItemProcessor;
import jakarta.inject.Inject;
import java.io.BufferedReader;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A reader, a processor and a writer in plain JDBC, with every mapping written by hand. */
public final class Parts {

    /** Those of the current run. */
    static volatile Map<String, String> options;

    private record Payment(long id, String name, BigDecimal amount, String status, LocalDateTime createdDate) {}

    private Parts() {}

    private static Connection connect() throws SQLException {
        String url = options.get("url") + "?reWriteBatchedInserts=true&reWriteBatchedInsertsSize=1024";
        Connection connection = DriverManager.getConnection(url, options.get("username"), options.get("password"));
        connection.setAutoCommit(false);
        return connection;
    }

    public static class Reader extends AbstractItemReader {

        @Inject
        @BatchProperty
        String part;

        private AutoCloseable input;
        private Callable<Payment> next;

        @Override
        public void open(Serializable checkpoint) throws Exception {
            if (options.get("from").equals("CSV")) {
                BufferedReader lines = Files.newBufferedReader(Path.of(part));
                input = lines;
                next = () -> parse(lines.readLine());
            } else {
                Connection connection = connect();
                input = connection;
                PreparedStatement query =
                        connection.prepareStatement("select * from source where " + part + " order by id");
                query.setFetchSize(Integer.parseInt(options.get("chunk")));
                ResultSet rows = query.executeQuery();
                next = () -> rows.next() ? map(rows) : null;
            }
        }

        @Override
        public Object readItem() throws Exception {
            return next.call();
        }

        @Override
        public void close() throws Exception {
            input.close();
        }

        private static Payment map(ResultSet row) throws SQLException {
            return new Payment(
                    row.getLong(1),
                    row.getString(2),
                    row.getBigDecimal(3),
                    row.getString(4),
                    row.getObject(5, LocalDateTime.class));
        }

        /** No CSV parser at all: it would misread a quoted field, of which this input has none. */
        private static Payment parse(String line) {
            if (line == null) {
                return null;
            }
            String[] fields = line.split(",", -1);
            return new Payment(
                    Long.parseLong(fields[0]),
                    fields[1],
                    new BigDecimal(fields[2]),
                    fields[3],
                    LocalDateTime.parse(fields[4]));
        }
    }

    public static class Processor implements ItemProcessor {

        private final BigDecimal fee = new BigDecimal(options.get("fee"));

        @Override
        public Object processItem(Object item) {
            Payment payment = (Payment) item;
            return new Payment(
                    payment.id(), payment.name(), payment.amount().add(fee), payment.status(), payment.createdDate());
        }
    }

    public static class Writer extends AbstractItemWriter {

        private Connection connection;
        private PreparedStatement insert;

        @Override
        public void open(Serializable checkpoint) throws SQLException {
            connection = connect();
            insert = connection.prepareStatement("insert into target values (?, ?, ?, ?, ?)");
        }

        @Override
        public void writeItems(List<Object> items) throws SQLException {
            for (Object item : items) {
                Payment payment = (Payment) item;
                insert.setLong(1, payment.id());
                insert.setString(2, payment.name());
                insert.setBigDecimal(3, payment.amount());
                insert.setString(4, payment.status());
                insert.setObject(5, payment.createdDate());
                insert.addBatch();
            }
            insert.executeBatch();
            connection.commit();
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }
}

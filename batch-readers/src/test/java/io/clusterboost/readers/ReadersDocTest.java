package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

/** Runs what the manual shows. */
class ReadersDocTest extends CsvFixture {

    record Order(long id, String customerName, BigDecimal total, LocalDate due) {}

    private final LocalDate day = LocalDate.of(2024, 3, 4);
    private final Order order = new Order(1, "Zoë", new BigDecimal("12.50"), day);

    @Test
    void tablesAndQueries() {
        try (TestDatabase database = TestDatabase.h2()) {
            database.execute(
                    "create table orders(id bigint primary key, customer_name varchar(9), total decimal(9,2), due date)",
                    "insert into orders values (1, 'Zoë', 12.5, '2024-03-04')",
                    "create table customers(name, region) as values ('Zoë', 'north')");
            Readers read = new Readers(database.dataSource());

            Source<Order> due = read.table("orders", Order.class).where("due = :day", "day", day);

            Source<Order> northern = read.query("""
                    select o.* from orders o join customers c on c.name = o.customer_name
                    where c.region = :region""", Order.class)
                    .param("region", "north")
                    .key("due desc", "id")
                    .maxRows(1000);

            assertThat(Reading.all(due)).containsExactly(order);
            assertThat(Reading.all(northern)).containsExactly(order);
        }
    }

    @Test
    void files() {
        Path file = file("id,Customer Name,total,due\n1,Zoë,12.50,2024-03-04");
        file(
                "partner-1.csv",
                "ID;CUSTOMER_NAME;TOTAL;DUE\n1;Zoë;12,50;04/03/2024".getBytes(Charset.forName("windows-1252")));

        Source<Order> orders = read.csv(file, Order.class);

        Source<Order> partners = read.csv(folder + "/partner-*.csv", Order.class)
                .charset(Charset.forName("windows-1252"))
                .dayFirst()
                .check("total", Check.required(), Check.range(0, 100_000));

        assertThat(Reading.all(orders)).containsExactly(order);
        assertThat(Reading.all(partners)).containsExactly(order);
    }
}

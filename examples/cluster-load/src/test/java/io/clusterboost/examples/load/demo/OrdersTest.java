package io.clusterboost.examples.load.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

class OrdersTest {

    @Test
    void theComparisonFindsEachKindOfDifference(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("orders.csv");
        Orders.generate(file, 100);
        try (TestDatabase database = TestDatabase.h2()) {
            JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
            database.execute(Orders.TABLE, "insert into orders select * from csvread('" + file + "')");
            assertThat(Orders.compare(file, jdbc)).isEqualTo(new Orders.Comparison(100, 0, 0, 0));

            database.execute(
                    "delete from orders where id = 100",
                    "insert into orders select * from orders where id <= 3",
                    "update orders set amount = amount + 0.01 where id = 50");

            assertThat(Orders.compare(file, jdbc)).isEqualTo(new Orders.Comparison(102, 2, 3, 1));
        }
    }
}

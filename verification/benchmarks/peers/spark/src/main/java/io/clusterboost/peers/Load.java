package io.clusterboost.peers;

import static org.apache.spark.sql.functions.col;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The load in Spark, with a task for each core. Each task is one transaction, and there is no checkpoint. */
public final class Load implements Function<Map<String, String>, Callable<?>> {

    private static final String SCHEMA =
            "id bigint, name string, amount decimal(10, 2), status string, created_date timestamp_ntz";

    private final SparkSession spark = SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.log.level", "WARN")
            .getOrCreate();

    @Override
    public Callable<?> apply(Map<String, String> options) {
        String url = options.get("url");
        Properties driver = new Properties();
        driver.putAll(Map.of(
                "user", options.get("username"),
                "password", options.get("password"),
                "fetchsize", options.get("chunk"),
                "batchsize", options.get("chunk"),
                "preferTimestampNTZ", "true",
                "reWriteBatchedInserts", "true",
                "reWriteBatchedInsertsSize", "1024"));
        return () -> {
            Dataset<Row> rows = options.get("from").equals("CSV")
                    ? spark.read().schema(SCHEMA).csv(options.get("files").split(","))
                    : spark.read()
                            .jdbc(
                                    url,
                                    "source",
                                    options.get("conditions").replace('_', ' ').split(","),
                                    driver);
            rows.withColumn("amount", col("amount").plus(new BigDecimal(options.get("fee"))))
                    .write()
                    .mode("append")
                    .jdbc(url, "target", driver);
            return true;
        };
    }
}

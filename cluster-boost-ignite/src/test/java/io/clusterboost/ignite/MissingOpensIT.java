package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;

class MissingOpensIT {

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anApplicationWithADatabaseIsToldTheFlags(boolean clusterEnabled) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WithDatabase.class.getName(),
                        "--cluster.enabled=" + clusterEnabled)
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("--add-opens=java.base/java.nio=ALL-UNNAMED", "Add-Opens: ")
                .doesNotContain("\tat ");
        assertThat(process.waitFor()).isOne();
    }

    @ImportAutoConfiguration(ClusterAutoConfiguration.class)
    static class WithDatabase {

        @Bean
        Connection connection() throws SQLException {
            return DriverManager.getConnection("jdbc:h2:mem:");
        }

        public static void main(String[] arguments) {
            SpringApplication.run(WithDatabase.class, arguments).close();
        }
    }
}

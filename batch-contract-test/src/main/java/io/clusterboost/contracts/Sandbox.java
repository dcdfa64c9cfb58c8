package io.clusterboost.contracts;

import java.nio.file.Path;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Where one test keeps its input and its output. Both are new and empty when it begins, and are the same in each of its
 * processes.
 */
public record Sandbox(DataSource dataSource, Path folder) {

    public JdbcTemplate jdbc() {
        return new JdbcTemplate(dataSource);
    }
}

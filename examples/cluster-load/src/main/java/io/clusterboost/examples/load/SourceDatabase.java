package io.clusterboost.examples.load;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.JobValues;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The database that tables are read from: the one that {@code --source.url} names, or else the tool's own. */
@Component
final class SourceDatabase implements AutoCloseable {

    static final String PARAMETER = "source";

    private final DataSource own;
    private final Readers read;
    private final @Nullable HikariDataSource other;

    SourceDatabase(DataSource own, Readers read, Environment settings) {
        this.own = own;
        this.read = read;
        String url = settings.getProperty("source.url");
        this.other = url == null
                ? null
                : DataSourceBuilder.create()
                        .type(HikariDataSource.class)
                        .url(url)
                        .username(settings.getProperty("source.username"))
                        .password(settings.getProperty("source.password"))
                        .build();
    }

    DataSource dataSource() {
        return other == null ? own : other;
    }

    /** Makes the other database part of the name of a run that reads a table. */
    JobParameters namedIn(JobParameters parameters) {
        return other == null || parameters.getParameter("from") == null
                ? parameters
                : new JobParametersBuilder(parameters)
                        .addString(PARAMETER, address())
                        .toJobParameters();
    }

    /** A node with another source must not read a table that merely has the same name. */
    JdbcSource<Map<String, Object>> table(JobValues job) {
        Optional<String> wanted = job.find(PARAMETER, String.class);
        if (wanted.isPresent() && !wanted.get().equals(address())) {
            throw new BadDataException(
                    "The run reads from " + wanted.get() + ". Start this node with that --source.url.");
        }
        return (wanted.isPresent() ? read.using(dataSource()) : read).table(job.getString("from"));
    }

    /** The URL without its settings and its user, either of which may hold a password. */
    private String address() {
        return other == null
                ? ""
                : other.getJdbcUrl().replaceFirst("(?s)[?;].*", "").replaceFirst("//[^/]*@", "//");
    }

    @Override
    public void close() {
        if (other != null) {
            other.close();
        }
    }
}

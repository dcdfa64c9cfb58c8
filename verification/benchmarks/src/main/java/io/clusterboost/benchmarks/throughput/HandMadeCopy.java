package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Part;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import org.springframework.batch.core.scope.context.ChunkContext;
import org.springframework.batch.core.step.StepContribution;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.jdbc.datasource.DataSourceUtils;

/** Stock taking our route by hand: one binary COPY piped into another, with no checkpoint and no way to reject a row. */
record HandMadeCopy(Origins.Origin origin, DataSource target, Part part) implements Tasklet {

    private static final int BUFFER_BYTES = 64 << 10;

    @Override
    public RepeatStatus execute(StepContribution contribution, ChunkContext context) throws SQLException, IOException {
        PGConnection writing = DataSourceUtils.getConnection(target).unwrap(PGConnection.class);
        try (Connection reading = origin.pool().getConnection();
                OutputStream out =
                        new PGCopyOutputStream(writing, "copy target from stdin (format binary)", BUFFER_BYTES)) {
            reading.unwrap(PGConnection.class).getCopyAPI().copyOut(part.copyOut(origin.table()), out);
        }
        return RepeatStatus.FINISHED;
    }
}

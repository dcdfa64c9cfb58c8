package io.clusterboost.jdbc.internal.connections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class RowLocksTest {

    @Test
    void endsOnlyTheHolderOfTheRevisionSeenAndOnlyWithTheRight(CapturedOutput output) throws SQLException {
        try (TestDatabase database = TestDatabase.postgres();
                TestDatabase stranger = database.createUser();
                Connection holder =
                        DriverManager.getConnection(database.url(), database.username(), database.password());
                Statement statement = holder.createStatement()) {
            database.execute(
                    "create table guard (id int primary key, revision bigint, session_id bigint)",
                    "insert into guard values (1, 5, 0), (2, 5, 0)",
                    "grant all on guard to public");
            RowLocks locks = new RowLocks(new Sql(database.dataSource()), "guard", "id = ?");
            holder.setAutoCommit(false);
            statement.execute("update guard set " + locks.mark() + " where id = 1");

            locks.endHolder(4, 1);
            locks.endHolder(5, 2);
            new RowLocks(new Sql(stranger.dataSource()), "guard", "id = ?").endHolder(5, 1);

            assertThat(holder.isValid(10)).isTrue();
            assertThat(output).contains("A takeover waits", "GRANT pg_signal_backend");

            locks.endHolder(5, 1);

            database.execute("update guard set session_id = 1");
            assertThatThrownBy(holder::commit).matches(SqlErrors::isTransient);
        }
    }
}

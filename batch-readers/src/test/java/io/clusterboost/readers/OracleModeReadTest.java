package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.time.LocalDateTime;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class OracleModeReadTest extends JdbcSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.h2();
    }

    @Override
    DataSource connect(TestDatabase started) {
        started.execute(
                "create table nls_session_parameters(parameter, \"VALUE\") as values ('NLS_SORT', cast('BINARY' as varchar)), ('NLS_COMP', 'BINARY')");
        return CompatibilityMode.ORACLE.over(started);
    }

    @Test
    void aTextKeyIsRefusedWhereTheSessionSortsByLanguage() {
        String table = table("word varchar(9) primary key", 1, row -> new Object[] {"a"});
        String sortBy = "update nls_session_parameters set \"VALUE\" = ? where parameter = 'NLS_SORT'";
        jdbc.update(sortBy, "GERMAN");
        try {
            assertThatThrownBy(() -> read.table(table).plan(1)).hasMessageContaining("nls_sort = binary");
        } finally {
            jdbc.update(sortBy, "BINARY");
        }
    }

    @Test
    void anEmptyKeyIsANullAndADateKeepsItsTime() {
        record Visit(LocalDateTime seen) {}
        LocalDateTime seen = LocalDateTime.of(2024, 3, 4, 9, 30);
        String table = table("word varchar2(9), seen date", 1, row -> new Object[] {"", seen});

        assertThatThrownBy(() -> read.table(table).key("word").plan(1)).hasMessageContaining("WORD is null");
        assertThat(Reading.all(read.table(table, Visit.class).key("seen"))).containsExactly(new Visit(seen));
    }
}

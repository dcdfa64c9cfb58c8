package io.clusterboost.jdbc.internal.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The codes of servers that the tests cannot start, as their vendors document them. */
class SqlErrorsTest {

    @ParameterizedTest
    @CsvSource(textBlock = """
            oracle.jdbc.driver.T4CTTIoer,             61000, 60,    wait
            oracle.jdbc.driver.T4CTTIoer,             61000, 54,    wait
            oracle.jdbc.driver.T4CTTIoer,             72000, 8177,  wait
            oracle.jdbc.driver.T4CTTIoer,             42000, 1722,  bad row
            oracle.jdbc.driver.T4CTTIoer,             72000, 20001, bad row
            oracle.jdbc.driver.T4CTTIoer,             72000, 1205,  fault
            com.microsoft.sqlserver.jdbc.TDSParser,   S0001, 1222,  wait
            com.microsoft.sqlserver.jdbc.TDSParser,   S0001, 50000, bad row
            com.microsoft.sqlserver.jdbc.TDSParser,   S0001, 1722,  fault
            org.postgresql.core.v3.QueryExecutorImpl, 25P04, 0,     wait
            org.postgresql.core.v3.QueryExecutorImpl, XX000, 0,     fault
            com.example.UnknownDriver,                40001, 0,     wait
            com.example.UnknownDriver,                HY000, 60,    fault""")
    void aNumberMeansWhatItsOwnVendorSays(String thrower, String state, int code, String meaning) {
        SQLException error = new SQLException("refused", state, code);
        error.setStackTrace(new StackTraceElement[] {new StackTraceElement(thrower, "run", null, 1)});

        assertThat(SqlErrors.isTransient(error)).isEqualTo(meaning.equals("wait"));
        assertThat(SqlErrors.isAboutData(error)).isEqualTo(meaning.equals("bad row"));
    }

    @Test
    void startUpNamesTheRemedyForALostStatement() {
        SQLException lost = new SQLException("prepared statement \"S_1\" does not exist", "26000");

        assertThat(new RemedyFailureAnalyzer()
                        .analyze(new IllegalStateException(lost))
                        .getAction())
                .contains("prepareThreshold=0");
    }
}

package io.clusterboost.examples.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLState;
import org.springframework.beans.factory.BeanCreationException;

class FailuresTest {

    @Test
    void aStatementThatAPoolerHasLostComesWithItsRemedy() {
        Exception lost = new PSQLException(
                "ERROR: prepared statement \"S_1\" does not exist", PSQLState.INVALID_SQL_STATEMENT_NAME);

        assertThat(Failures.describe(new BeanCreationException("jobRepository", lost)))
                .startsWith("ERROR: prepared statement")
                .contains("prepareThreshold=0");
    }
}

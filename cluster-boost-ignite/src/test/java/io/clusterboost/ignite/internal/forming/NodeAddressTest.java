package io.clusterboost.ignite.internal.forming;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeAddressTest {

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "jdbc:postgresql://db.internal:5432/app db.internal",
                "jdbc:postgresql://a,b/app a",
                "jdbc:mariadb://[::1]:3306/app [::1]",
                "jdbc:h2:tcp://db/mem:x db",
                "jdbc:sqlserver://db;databaseName=x db",
                "jdbc:oracle:thin:@db:1521:x db",
                "jdbc:oracle:thin:@//db:1521/x db",
                "jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=db)(PORT=1))) db",
                "jdbc:h2:mem:test none",
                "jdbc:postgresql:app none"
            })
    void theDatabasesHostIsFoundInItsUrl(String url, String host) {
        assertThat(NodeAddress.databaseHost(url).orElse("none")).isEqualTo(host);
    }
}

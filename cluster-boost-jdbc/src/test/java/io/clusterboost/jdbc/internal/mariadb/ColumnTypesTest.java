package io.clusterboost.jdbc.internal.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.oracle.Oracle;
import io.clusterboost.jdbc.internal.sqlserver.SqlServer;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the suite of every type cannot reach: servers that it does not start, and types that they do not have yet. */
class ColumnTypesTest {

    @Test
    void aTypeThatIsNotKnownIsNotTakenForText() {
        assertThat(new MariaDb().types().isKnown(Types.LONGVARCHAR, "HOLOGRAM")).isFalse();
        assertThat(new SqlServer().types().isKnown(-156, "sql_variant")).isFalse();
        assertThat(new Oracle().types().isKnown(Types.OTHER, "SDO_GEOMETRY")).isFalse();
        assertThat(new Oracle().types().isKnown(-104, "INTERVAL DAY(2) TO SECOND(6)"))
                .isTrue();
    }

    @Test
    void anOracleFloatIsADecimal() {
        assertThat(new Oracle().types().javaType(Types.FLOAT, "FLOAT", 126)).isEqualTo(BigDecimal.class);
    }

    @Test
    void anOracleTimestampInTheLocalZoneIsAnInstant() {
        assertThat(new Oracle().types().javaType(-102, "TIMESTAMP(6) WITH LOCAL TIME ZONE", 11))
                .isEqualTo(OffsetDateTime.class);
    }

    @Test
    void sqlServerGetsATimeAsTextWithAllItsDigits() throws SQLException {
        List<Object> bound = new ArrayList<>();
        PreparedStatement statement = (PreparedStatement) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {PreparedStatement.class}, (proxy, method, arguments) -> {
                    bound.add(arguments[1]);
                    return null;
                });

        new SqlServer().writes().bind(statement, 1, LocalTime.parse("23:59:59.9999999"), Types.TIME);

        assertThat(bound).containsExactly("23:59:59.9999999");
    }

    @Test
    void jsonKeepsEveryDoubleAndEveryLong() {
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            String json =
                    "[" + random.nextDouble() * Math.pow(10, random.nextInt(40) - 20) + "," + random.nextLong() + "]";
            assertThat(MySqlJsonNumbers.areKept(json)).as(json).isTrue();
        }
    }

    @Test
    void jsonLosesTheDigitsThatADoubleLacksUnlessTheyAreInAString() {
        assertThat(List.of("18446744073709551617", "-9223372036854775809", "0.10000000000000000001", "1e-400"))
                .noneMatch(number -> MySqlJsonNumbers.areKept("{\"a\\\\\": [" + number + "]}"))
                .allMatch(number -> MySqlJsonNumbers.areKept("[\"\\\" " + number + "\"]"));
    }
}

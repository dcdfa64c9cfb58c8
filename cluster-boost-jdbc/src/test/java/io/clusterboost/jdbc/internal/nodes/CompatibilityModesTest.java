package io.clusterboost.jdbc.internal.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The node table and its statements as they are spelled for Oracle and SQL Server. */
class CompatibilityModesTest {

    @ParameterizedTest
    @EnumSource(CompatibilityMode.class)
    void aNodeJoinsRenewsAndIsDeclaredDead(CompatibilityMode mode) {
        try (TestDatabase h2 = TestDatabase.h2()) {
            DataSource dataSource = mode.over(h2);
            NodeTable.SCHEMA.ensure(dataSource);
            NodeTable table = new NodeTable(dataSource, "shop");

            table.insert("a", "node a", "certificate", Duration.ofHours(1));
            table.setAddress("a", new InetSocketAddress(InetAddress.getLoopbackAddress(), 47500), null);
            assertThat(table.renew("a", "")).isTrue();
            NodeRow row = table.alive().get(0);
            assertThat(row.port()).isEqualTo(47500);
            assertThat(row.heartbeatAt()).isCloseTo(System.currentTimeMillis(), within(60_000L));

            assertThat(table.declareDead(row)).isTrue();
            assertThat(table.renew("a", "")).isFalse();
            table.purge();
            assertThat(table.all()).singleElement().matches(NodeRow::dead);
        }
    }
}

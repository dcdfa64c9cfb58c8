package io.clusterboost.examples.csv2db;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How far a job's parameters may reach.
 *
 * @param input Folder or URL prefix within which the parameter "resource" may name a file.
 * @param hosts Hosts that the parameter "db.host" may name, on any port.
 */
@ConfigurationProperties("csv2db")
record Csv2DbProperties(
        @Nullable String input,

        @DefaultValue({"localhost", "127.0.0.1", "[::1]", "postgresql"})
        List<String> hosts) {}

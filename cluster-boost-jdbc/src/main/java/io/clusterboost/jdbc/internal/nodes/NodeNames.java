package io.clusterboost.jdbc.internal.nodes;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** What the cluster and this node are called. */
public record NodeNames(String cluster, String node) {

    private static final int LONGEST = 200;

    /** Checks the settings {@code cluster.name} and {@code cluster.node-name}. */
    public static void check(@Nullable String cluster, @Nullable String node) {
        Assert.isTrue(fits(cluster), "cluster.name must have 1 to 200 characters");
        Assert.isTrue(fits(node), "cluster.node-name must have 1 to 200 characters");
    }

    /** Fills in the names that are not set. */
    public static NodeNames of(@Nullable String cluster, @Nullable String node, ApplicationContext context) {
        return new NodeNames(
                cluster != null ? cluster : applicationName(context),
                node != null ? node : host() + ":" + ProcessHandle.current().pid());
    }

    private static boolean fits(@Nullable String name) {
        return name == null || (!name.isBlank() && name.length() <= LONGEST);
    }

    private static String applicationName(ApplicationContext context) {
        String name = context.getEnvironment().getProperty("spring.application.name");
        if (StringUtils.hasText(name)) {
            return name;
        }
        return Stream.of(context.getBeanNamesForAnnotation(SpringBootConfiguration.class))
                .map(bean -> ClassUtils.getUserClass(Objects.requireNonNull(context.getType(bean)))
                        .getName())
                .findFirst()
                .orElse("application");
    }

    public static String host() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            return "localhost";
        }
    }
}

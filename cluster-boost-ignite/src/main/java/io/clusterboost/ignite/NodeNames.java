package io.clusterboost.ignite;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** What the cluster and this node are called. */
record NodeNames(String cluster, String node) {

    static NodeNames of(ClusterProperties properties, ApplicationContext context) {
        String cluster = properties.name();
        String node = properties.nodeName();
        return new NodeNames(
                cluster != null ? cluster : applicationName(context),
                node != null ? node : host() + ":" + ProcessHandle.current().pid());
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

    private static String host() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            return "localhost";
        }
    }
}

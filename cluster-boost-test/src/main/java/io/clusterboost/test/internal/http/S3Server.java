package io.clusterboost.test.internal.http;

import io.clusterboost.test.internal.process.Daemon;
import io.clusterboost.test.internal.process.Ports;
import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Signal;
import io.clusterboost.test.internal.process.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * S3Proxy in a process of its own, which checks signatures and keeps its objects in memory. This module's pom
 * fetches it by itself: as a dependency, it would put its own AWS SDK and Jackson on the class path.
 */
public final class S3Server implements AutoCloseable {

    public static final String REGION = "us-east-1";
    public static final String ACCESS_KEY = "test-access-key";
    public static final String SECRET_KEY = "test-secret-key";

    /** For each JVM that uses the SDK, which then never asks a cloud's metadata service. */
    public static final String NO_METADATA = "aws.disableEc2Metadata";

    /** As in the pom. */
    private static final String VERSION = "4.1.0";

    private static final String CONFIGURATION = """
            s3proxy.endpoint=%s
            s3proxy.authorization=aws-v2-or-v4
            s3proxy.identity=%s
            s3proxy.credential=%s
            jclouds.provider=transient
            """;

    private final Workspace workspace = new Workspace("s3");
    private final int port = Ports.free(Ports.LOOPBACK);

    public S3Server(String... jvmOptions) {
        System.setProperty(NO_METADATA, "true");
        try {
            workspace.write("s3proxy.conf", CONFIGURATION.formatted(endpoint(), ACCESS_KEY, SECRET_KEY));
            List<String> java = Programs.join(
                    List.of(Programs.java().toString(), "-XX:+UseSerialGC", "-D" + NO_METADATA + "=true"),
                    List.of(jvmOptions));
            new Daemon(
                            workspace,
                            Programs.join(java, List.of("-jar", jar().toString(), "--properties", "s3proxy.conf")),
                            Signal.KILL)
                    .start(this::isReachable);
        } catch (RuntimeException e) {
            workspace.close();
            throw e;
        }
    }

    /** The one that all tests of a JVM share, and that ends with it. */
    public static S3Server shared() {
        return Shared.SERVER;
    }

    /** The properties with which an application reaches such a server at this address. */
    public static Map<String, String> properties(String endpoint) {
        return Map.of(
                "batch.s3.endpoint", endpoint,
                "batch.s3.region", REGION,
                "batch.s3.access-key", ACCESS_KEY,
                "batch.s3.secret-key", SECRET_KEY);
    }

    /** Those properties for this server, on a command line. */
    public List<String> arguments() {
        return properties(endpoint()).entrySet().stream()
                .map(property -> "--" + property.getKey() + "=" + property.getValue())
                .toList();
    }

    public String endpoint() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    public int port() {
        return port;
    }

    private static Path jar() {
        // Maven's test plugins set this property.
        String repository = System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository");
        Path jar =
                Path.of(repository, "org/gaul/s3proxy", VERSION, "s3proxy-" + VERSION + "-jar-with-dependencies.jar");
        if (!Files.exists(jar)) {
            throw new IllegalStateException(jar + " is missing. A Maven build with -Pservers fetches it.");
        }
        return jar;
    }

    private boolean isReachable() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    @Override
    public void close() {
        workspace.close();
    }

    private static final class Shared {
        static final S3Server SERVER = new S3Server("-XX:TieredStopAtLevel=1");
    }
}

package io.clusterboost.test.internal.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Finds free ports. */
public final class Ports {

    public static final String LOOPBACK = "127.0.0.1";

    private Ports() {}

    /** A port below those that outgoing connections are given, so that it is still free when its server restarts. */
    public static int free(String address) {
        try {
            for (int tries = 100; ; tries--) {
                int port = ThreadLocalRandom.current().nextInt(12_000, 32_000);
                try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getByName(address))) {
                    return probe.getLocalPort();
                } catch (BindException taken) {
                    if (tries == 0) {
                        throw taken;
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("No port can be bound on " + address, e);
        }
    }
}

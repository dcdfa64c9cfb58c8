package io.clusterboost.benchmarks.scheduler;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/** Relays loopback connections, and counts what clients send. An idle client's request arrives in one piece. */
final class CountingRelay {

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final AtomicLong requests = new AtomicLong();

    CountingRelay(int serverPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                inBackground(() -> copy(client, server, requests));
                inBackground(() -> copy(server, client, new AtomicLong()));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    long takeCount() {
        return requests.getAndSet(0);
    }

    private static boolean copy(Socket from, Socket to, AtomicLong pieces) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                pieces.incrementAndGet();
                to.getOutputStream().write(buffer, 0, length);
            }
            return true;
        }
    }

    /** The work ends with an exception when a socket closes. */
    private static void inBackground(Callable<?> work) {
        Thread thread = new Thread(new FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }
}

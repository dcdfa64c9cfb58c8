package io.clusterboost.benchmarks.throughput;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** Passes connections on to a loopback port, with every byte held back as a long cable would, and no limit on the rate. */
final class DelayingProxy implements AutoCloseable {

    private static final int PIECES_IN_FLIGHT = 256;

    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    private record Piece(byte[] bytes, long dueNanos) {}

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final Duration oneWay;

    DelayingProxy(int serverPort, Duration oneWay) throws IOException {
        this.oneWay = oneWay;
        untilClosed(listener, () -> {
            Socket caller = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            relay(caller, server);
            relay(server, caller);
            return true;
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    private void relay(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Piece> cable = new ArrayBlockingQueue<>(PIECES_IN_FLIGHT);
        byte[] buffer = new byte[1 << 16];
        untilClosed(() -> {}, () -> {
            int length = from.getInputStream().read(buffer);
            cable.put(new Piece(Arrays.copyOf(buffer, Math.max(0, length)), System.nanoTime() + oneWay.toNanos()));
            return length > 0;
        });
        untilClosed(to, () -> {
            Piece piece = cable.take();
            LockSupport.parkNanos(piece.dueNanos() - System.nanoTime());
            to.getOutputStream().write(piece.bytes());
            return piece.bytes().length > 0;
        });
    }

    /** Repeats the move for as long as it returns true. */
    private void untilClosed(Closeable end, Callable<Boolean> move) {
        Thread thread = new Thread(() -> {
            try (end) {
                for (boolean more = true; more; ) {
                    more = move.call();
                }
            } catch (Exception closed) {
                LoggerFactory.getLogger(DelayingProxy.class).debug("A connection has ended", closed);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}

package io.clusterboost.test;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What a socket receives, with every byte held back as a long cable would, and no limit on the rate. */
final class DelayLine {

    private static final int PIECES_IN_FLIGHT = 256;

    /** An empty piece is the end. */
    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    private record Piece(byte[] bytes, long dueNanos) {}

    private final BlockingQueue<Piece> cable = new ArrayBlockingQueue<>(PIECES_IN_FLIGHT);
    private final Socket from;

    DelayLine(Socket from, Duration delay) {
        this.from = from;
        TcpProxy.inBackground(() -> fill(delay));
    }

    private void fill(Duration delay) {
        byte[] buffer = new byte[Relay.BUFFER_BYTES];
        try {
            for (int length = 1; length > 0; ) {
                length = receive(buffer);
                Piece piece = new Piece(Arrays.copyOf(buffer, length), System.nanoTime() + delay.toNanos());
                while (!cable.offer(piece, 1, TimeUnit.SECONDS)) {
                    if (from.isClosed()) {
                        return;
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private int receive(byte[] buffer) {
        try {
            return Math.max(0, from.getInputStream().read(buffer));
        } catch (IOException broken) {
            return 0;
        }
    }

    /** Waits until the next piece is due, and returns its length, or -1 at the end. */
    int read(byte[] into) throws IOException {
        try {
            Piece piece = cable.take();
            for (long left; (left = piece.dueNanos() - System.nanoTime()) > 0; ) {
                LockSupport.parkNanos(left);
            }
            System.arraycopy(piece.bytes(), 0, into, 0, piece.bytes().length);
            return piece.bytes().length == 0 ? -1 : piece.bytes().length;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }
}

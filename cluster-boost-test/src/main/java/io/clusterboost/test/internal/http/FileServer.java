package io.clusterboost.test.internal.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A web server with one file, which counts what it sends and can misbehave. */
public final class FileServer implements AutoCloseable {

    public final AtomicLong sent = new AtomicLong();
    public final AtomicInteger downloads = new AtomicInteger();
    public final AtomicInteger busyAnswers = new AtomicInteger();
    public final AtomicInteger cutAnswers = new AtomicInteger();
    public volatile boolean takesRanges = true;
    public volatile boolean takesHead = true;
    public volatile boolean heedsIfRange = true;
    public volatile @Nullable String authorization;

    private final HttpServer server;
    private volatile byte[] content;
    private final AtomicInteger version = new AtomicInteger();

    public FileServer(byte[] content) throws IOException {
        this.content = content;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange);
            }
        });
        server.start();
    }

    public String address(String name) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
    }

    public void put(byte[] other) {
        content = other;
        version.incrementAndGet();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        boolean head = exchange.getRequestMethod().equals("HEAD");
        String tag = "\"" + version + "\"";
        exchange.getResponseHeaders().set("ETag", tag);
        exchange.getResponseHeaders().set("Accept-Ranges", takesRanges ? "bytes" : "none");
        exchange.getResponseHeaders().set("Location", path.equals("/disk") ? "file:///in.csv" : "/in.csv");
        // Small answers on a connection that is kept would each wait for a delayed acknowledgement.
        exchange.getResponseHeaders().set("Connection", "close");
        int refusal = refusal(exchange, path, head);
        if (refusal > 0 || head) {
            exchange.getResponseHeaders().set("Content-Length", refusal > 0 ? "0" : "" + content.length);
            exchange.sendResponseHeaders(refusal > 0 ? refusal : 200, -1);
            return;
        }
        Matcher range = Pattern.compile("bytes=(\\d+)-(\\d*)")
                .matcher("" + exchange.getRequestHeaders().getFirst("Range"));
        String ifRange = exchange.getRequestHeaders().getFirst("If-Range");
        boolean part = takesRanges && range.matches() && (!heedsIfRange || ifRange == null || ifRange.equals(tag));
        int from = part ? Integer.parseInt(range.group(1)) : 0;
        int to = part && !range.group(2).isEmpty()
                ? Math.min(content.length, Integer.parseInt(range.group(2)) + 1)
                : content.length;
        if (part && from >= content.length) {
            exchange.sendResponseHeaders(416, -1);
            return;
        }
        exchange.getResponseHeaders().set("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + content.length);
        int length = cutAnswers.getAndDecrement() > 0 ? (to - from) / 2 : to - from;
        downloads.incrementAndGet();
        sent.addAndGet(length);
        exchange.sendResponseHeaders(part ? 206 : 200, to - from);
        exchange.getResponseBody().write(content, from, length);
        exchange.getResponseBody().close();
    }

    private int refusal(HttpExchange exchange, String path, boolean head) {
        if (path.equals("/moved") || path.equals("/disk")) {
            return 302;
        }
        if (!path.startsWith("/in.")) {
            return 404;
        }
        if ((head && !takesHead)
                || !Objects.equals(authorization, exchange.getRequestHeaders().getFirst("Authorization"))) {
            return 403;
        }
        return busyAnswers.getAndDecrement() > 0 ? 503 : 0;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

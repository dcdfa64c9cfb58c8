package io.clusterboost.mapping.internal.storage;

import static java.net.HttpURLConnection.HTTP_PARTIAL;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.SocketException;
import java.net.URL;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.StringUtils;

/**
 * A server's answer to one request, after redirects and after a few tries where it is busy. It uses {@link
 * HttpURLConnection}, since the JDK's newer client waits for ever on a body that stalls.
 */
final class HttpAnswer implements AutoCloseable {

    private static final int TIMEOUT_MILLIS = 60_000;
    private static final int MOST_TRIES = 5;
    private static final int MOST_REDIRECTS = 10;
    private static final int NO_SUCH_RANGE = 416;
    private static final Set<Integer> BUSY = Set.of(408, 429, 500, 502, 503, 504);
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18}|\\*)");

    private final HttpURLConnection connection;
    private final int status;

    private HttpAnswer(String method, URL url, Map<String, String> headers) throws IOException {
        connection = (HttpURLConnection) url.openConnection();
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "identity");
        headers.forEach(connection::setRequestProperty);
        // A redirect keeps this part of an address only if it names no host.
        if (url.getUserInfo() != null) {
            byte[] user = StringUtils.uriDecode(url.getUserInfo(), UTF_8).getBytes(UTF_8);
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(user));
        }
        status = connection.getResponseCode();
    }

    static HttpAnswer to(String method, URL url, Map<String, String> headers) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                HttpAnswer answer = followed(method, url, headers);
                if (!BUSY.contains(answer.status) || tries == MOST_TRIES) {
                    return answer;
                }
                answer.close();
            } catch (SocketException unreachable) {
                if (tries == MOST_TRIES) {
                    throw unreachable;
                }
            }
            pause(100L << tries);
        }
    }

    private static HttpAnswer followed(String method, URL first, Map<String, String> headers) throws IOException {
        URL url = first;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpAnswer answer = new HttpAnswer(method, url, headers);
            if (!REDIRECTS.contains(answer.status)) {
                return answer;
            }
            String location = answer.header("Location");
            answer.close();
            URL next = new URL(url, location);
            if (!next.getProtocol().equals("https") && !next.getProtocol().equals(url.getProtocol())) {
                throw new IOException("the server redirects from " + url.getProtocol() + " to " + next.getProtocol());
            }
            url = next;
        }
        throw new IOException("the server redirects more than " + MOST_REDIRECTS + " times");
    }

    private static void pause(long millis) throws InterruptedIOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    boolean isSuccess() {
        return status == HttpURLConnection.HTTP_OK || status == HTTP_PARTIAL;
    }

    StoredFile.State state() {
        if (status != HTTP_PARTIAL) {
            boolean offersRanges = connection.getRequestMethod().equals("HEAD")
                    && header("Accept-Ranges").equalsIgnoreCase("bytes");
            return new StoredFile.State(
                    status == NO_SUCH_RANGE ? 0 : connection.getContentLengthLong(), version(), offersRanges);
        }
        Matcher range = CONTENT_RANGE.matcher(header("Content-Range"));
        boolean sized = range.matches() && !range.group(2).equals("*");
        return new StoredFile.State(sized ? Long.parseLong(range.group(2)) : -1, version(), true);
    }

    /** Fails unless {@link #body} then goes on at this offset of this version. */
    void requireBytesFrom(long offset, String version) throws IOException {
        switch (status) {
            case 404, 410 -> throw new NoSuchFileException("");
            case 401, 403 -> throw new AccessDeniedException("");
            case NO_SUCH_RANGE -> {
                // An empty file has no first byte.
                if (offset > 0) {
                    throw new StoredFile.ChangedException();
                }
                return;
            }
            default -> {}
        }
        if (!isSuccess()) {
            throw new IOException("the server answered with the status " + status);
        }
        // A server that heeds If-Range sends a part only of that version, but not all heed it.
        if (!version.isEmpty()
                && !version.equals(version())
                && !(status == HTTP_PARTIAL && version().isEmpty())) {
            throw new StoredFile.ChangedException();
        }
        Matcher range = CONTENT_RANGE.matcher(header("Content-Range"));
        if (status != HTTP_PARTIAL) {
            body().skipNBytes(offset);
        } else if (!range.matches() || Long.parseLong(range.group(1)) != offset) {
            throw new IOException("the server sent another range than was asked for");
        }
    }

    InputStream body() throws IOException {
        return connection.getInputStream();
    }

    /** A weak ETag may stay the same while bytes change. */
    private String version() {
        return header("ETag").startsWith("\"") ? header("ETag") : header("Last-Modified");
    }

    private String header(String name) {
        return Objects.requireNonNullElse(connection.getHeaderField(name), "");
    }

    /** Leaves the connection to the JDK's pool if its body has been read. */
    @Override
    public void close() throws IOException {
        if (isSuccess()) {
            body().close();
        } else {
            connection.disconnect();
        }
    }
}

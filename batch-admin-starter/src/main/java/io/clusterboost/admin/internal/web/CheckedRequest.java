package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import org.springframework.util.unit.DataSize;

/** A request whose query can be decoded, and whose body is within the limit and either JSON or empty. */
final class CheckedRequest extends HttpServletRequestWrapper {

    private static final Pattern JSON = Pattern.compile("(?i)application/([\\w.-]+\\+)?json\\s*(;.*)?");

    private final byte[] body;

    private CheckedRequest(HttpServletRequest request, byte[] body) {
        super(request);
        this.body = body;
    }

    static CheckedRequest of(HttpServletRequest request, DataSize limit) throws IOException {
        int most = Math.toIntExact(limit.toBytes());
        long declared = request.getContentLengthLong();
        byte[] body = declared > most ? new byte[0] : request.getInputStream().readNBytes(most + 1);
        if (Math.max(declared, body.length) > most) {
            throw new AdminException(
                    HttpStatus.CONTENT_TOO_LARGE,
                    "ContentTooLargeException",
                    "The body is larger than %d bytes (batch.admin.max-body-size)".formatted(most));
        }
        // A filter may have consumed a form, which only the declared length then tells of.
        if (Math.max(declared, body.length) > 0
                && !JSON.matcher(String.valueOf(request.getContentType())).matches()) {
            throw new AdminException(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "NotSupportedException",
                    "The body must be JSON, sent with Content-Type: application/json");
        }
        try {
            request.getParameterMap();
        } catch (IllegalStateException undecodable) {
            // The container's message quotes the value.
            throw AdminException.badRequest("The query has too many parameters, or is not percent-encoded UTF-8");
        }
        return new CheckedRequest(request, new String(body, StandardCharsets.UTF_8).isBlank() ? new byte[0] : body);
    }

    @Override
    public String getContentType() {
        return "application/json";
    }

    @Override
    public ServletInputStream getInputStream() {
        ByteArrayInputStream bytes = new ByteArrayInputStream(body);
        return new ServletInputStream() {
            @Override
            public int read() {
                return bytes.read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return bytes.read(buffer, offset, length);
            }

            @Override
            public boolean isFinished() {
                return bytes.available() == 0;
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void setReadListener(ReadListener listener) {
                throw new IllegalStateException("The request is not asynchronous");
            }
        };
    }
}

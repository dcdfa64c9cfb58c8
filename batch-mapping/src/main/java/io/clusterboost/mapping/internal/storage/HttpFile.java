package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.springframework.core.io.UrlResource;

/** A file at a web address. A download that breaks off goes on where it was, if the server takes ranges. */
record HttpFile(UrlResource address) implements StoredFile {

    @Override
    public String name() {
        return Objects.requireNonNullElse(address.getFilename(), "");
    }

    /** Any other part of the address may be a secret. */
    @Override
    public String place() {
        return name() + " at " + address.getURL().getHost();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    /** An address that is signed for GET refuses HEAD, and some servers give the length of the empty answer. */
    @Override
    public State look() throws IOException {
        try (HttpAnswer head = HttpAnswer.to("HEAD", address.getURL(), Map.of())) {
            if (head.isSuccess()) {
                State state = head.state();
                return state.size() == 0 ? new State(-1, state.version(), state.ranges()) : state;
            }
        }
        try (HttpAnswer first = get(0, 1, "")) {
            return first.state();
        }
    }

    @Override
    public InputStream open(long from, long to, String version) throws IOException {
        return new Download(get(from, to, version), from, to);
    }

    /** One request, whose answer also shows whether the server takes ranges. */
    @Override
    public State copyTo(OutputStream out) throws IOException {
        try (Download download = new Download(get(0, END, ""), 0, END)) {
            download.transferTo(out);
            return download.state;
        }
    }

    private HttpAnswer get(long from, long to, String version) throws IOException {
        Map<String, String> headers = new HashMap<>(Map.of("Range", "bytes=" + from + "-" + (to == END ? "" : to - 1)));
        if (!version.isEmpty()) {
            headers.put("If-Range", version);
        }
        HttpAnswer answer = HttpAnswer.to("GET", address.getURL(), headers);
        try {
            answer.requireBytesFrom(from, version);
            return answer;
        } catch (IOException failure) {
            answer.close();
            throw failure;
        }
    }

    private final class Download extends InputStream {

        private static final int MOST_BREAKS_IN_A_ROW = 3;

        private final State state;
        private final long end;
        private HttpAnswer answer;
        private long position;

        Download(HttpAnswer first, long from, long to) {
            this.answer = first;
            this.state = first.state();
            this.position = from;
            this.end = state.size() < 0 ? to : Math.min(to, state.size());
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            for (int breaks = 0; position < end; breaks++) {
                try {
                    int count = answer.body().read(into, offset, (int) Math.min(length, end - position));
                    if (count < 0 && end != END) {
                        throw new IOException("the download ended after " + position + " bytes of " + state.size());
                    }
                    position += Math.max(0, count);
                    return count;
                } catch (IOException broken) {
                    // With no version, the rest might be that of another file.
                    if (!state.ranges() || state.version().isEmpty() || breaks == MOST_BREAKS_IN_A_ROW) {
                        throw broken;
                    }
                    answer.close();
                    answer = get(position, end, state.version());
                }
            }
            return -1;
        }

        @Override
        public void close() throws IOException {
            answer.close();
        }
    }
}

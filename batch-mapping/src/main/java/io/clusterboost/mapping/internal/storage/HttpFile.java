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
        return download(get(from, to, version), from, to);
    }

    /** One request, whose answer also shows whether the server takes ranges. */
    @Override
    public State copyTo(OutputStream out) throws IOException {
        HttpAnswer first = get(0, END, "");
        try (InputStream download = download(first, 0, END)) {
            download.transferTo(out);
            return first.state();
        }
    }

    private InputStream download(HttpAnswer first, long from, long to) throws IOException {
        State state = first.state();
        if (!first.isSuccess()) {
            first.close();
            return InputStream.nullInputStream();
        }
        return new Download(
                first.body(),
                state,
                from,
                to,
                at -> get(at, to, state.version()).body());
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
}

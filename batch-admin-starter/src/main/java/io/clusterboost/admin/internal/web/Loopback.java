package io.clusterboost.admin.internal.web;

import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletRequestWrapper;
import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a request was made on this machine and for this machine. No name is ever looked up. */
final class Loopback {

    private static final String ADDRESS = "127(\\.\\d{1,3}){3}|\\[?(::1|0:0:0:0:0:0:0:1)]?";
    private static final Pattern SOCKET = Pattern.compile(ADDRESS);
    private static final Pattern HOST = Pattern.compile("(?i)(localhost|" + ADDRESS + ")(:\\d+)?");

    private Loopback() {}

    static boolean isOriginOf(HttpServletRequest request) {
        // A filter for forwarded headers reports what the client claims, and hides that it did.
        ServletRequest inner = request;
        while (inner instanceof ServletRequestWrapper wrapper) {
            inner = wrapper.getRequest();
        }
        HttpServletRequest received = (HttpServletRequest) inner;
        // The container itself may take the remote address from a header, but never the local one.
        return Stream.of(received.getRemoteAddr(), received.getLocalAddr()).allMatch(SOCKET.asMatchPredicate())
                // A page whose name was made to resolve to this machine still sends that name.
                && HOST.matcher(String.valueOf(received.getHeader("Host"))).matches()
                && Stream.of("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
                        .allMatch(header -> received.getHeader(header) == null);
    }
}

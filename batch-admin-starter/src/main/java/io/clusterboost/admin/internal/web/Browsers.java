package io.clusterboost.admin.internal.web;

import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the headers that a browser sets and a page cannot. */
final class Browsers {

    private static final String SITE = "Sec-Fetch-Site";
    private static final Pattern AUTHORITY = Pattern.compile("https?://([^/?#]+)");

    private Browsers() {}

    /** Browsers name the site's relation only over HTTPS and on loopback. Elsewhere the page's address has to tell. */
    static boolean isFromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader(SITE);
        if (site != null && !site.equals("none")) {
            return !site.equals("same-origin");
        }
        String origin = request.getHeader("Origin");
        String page = origin != null ? origin : request.getHeader("Referer");
        return page != null && !isOwn(page, request);
    }

    /** A followed link or a return from signing in, whose reply the other site never sees. */
    static boolean isNavigation(HttpServletRequest request) {
        return request.getMethod().equals("GET")
                && request.getHeader("Origin") == null
                && (request.getHeader(SITE) == null || "document".equals(request.getHeader("Sec-Fetch-Dest")));
    }

    static boolean isBrowser(HttpServletRequest request) {
        return Stream.of(SITE, "Origin", "Referer").anyMatch(header -> request.getHeader(header) != null)
                || String.valueOf(request.getHeader("User-Agent")).startsWith("Mozilla/");
    }

    private static boolean isOwn(String page, HttpServletRequest request) {
        Matcher address = AUTHORITY.matcher(page);
        if (!address.lookingAt()) {
            return false;
        }
        String authority = address.group(1);
        String withPort =
                authority.matches(".*:\\d+") ? authority : authority + (page.startsWith("https") ? ":443" : ":80");
        return authority.equalsIgnoreCase(request.getHeader("Host"))
                || withPort.equalsIgnoreCase(request.getServerName() + ":" + request.getServerPort());
    }
}

package io.clusterboost.readers.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Any texts as one, which is ASCII and never empty, so that every database stores it unchanged. */
public final class Tokens {

    private Tokens() {}

    public static String join(List<String> tokens) {
        return tokens.stream()
                .map(token -> URLEncoder.encode(token, UTF_8) + ",")
                .collect(Collectors.joining());
    }

    public static List<String> split(String joined) {
        String[] tokens = joined.split(",", -1);
        return Arrays.stream(tokens, 0, tokens.length - 1)
                .map(token -> URLDecoder.decode(token, UTF_8))
                .toList();
    }
}

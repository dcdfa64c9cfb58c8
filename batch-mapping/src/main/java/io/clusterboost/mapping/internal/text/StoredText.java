package io.clusterboost.mapping.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Lists and maps as one ASCII text, which every database stores unchanged. Their order is kept. */
public final class StoredText {

    private StoredText() {}

    /** Never empty, unless the list is. */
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

    public static String encode(Map<String, ? extends @Nullable Object> values) {
        StringJoiner text = new StringJoiner("&");
        values.forEach((name, value) -> text.add(URLEncoder.encode(name, UTF_8)
                + (value == null ? "" : "=" + URLEncoder.encode(value.toString(), UTF_8))));
        return text.toString();
    }

    public static Map<String, @Nullable String> decode(@Nullable String text) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (String pair : StringUtils.tokenizeToStringArray(text, "&")) {
            String[] parts = pair.split("=", 2);
            values.put(
                    URLDecoder.decode(parts[0], UTF_8), parts.length == 1 ? null : URLDecoder.decode(parts[1], UTF_8));
        }
        return Collections.unmodifiableMap(values);
    }

    /** Leaves out the names that have no value. */
    public static <V> Map<String, V> decode(@Nullable String text, Function<String, V> parser) {
        Map<String, V> values = new LinkedHashMap<>();
        decode(text).forEach((name, value) -> {
            if (value != null) {
                values.put(name, parser.apply(value));
            }
        });
        return values;
    }
}

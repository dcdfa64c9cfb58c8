package io.clusterboost.s3.internal.bucket;

import java.util.function.Predicate;
import org.springframework.util.AntPathMatcher;

/** A key that may have wildcards, which mean what they do in a path. */
record KeyPattern(String text) {

    boolean isLiteral() {
        return prefix().equals(text);
    }

    /** What all matching keys begin with. */
    String prefix() {
        return text.split("[*?]", 2)[0];
    }

    /** Whether a matching key can lie in a folder below that of the prefix. */
    boolean isDeep() {
        String rest = text.substring(prefix().length());
        return rest.contains("/") || rest.contains("**");
    }

    /** For keys that have the prefix. The folders in that are taken literally, also where they have braces. */
    Predicate<String> matcher() {
        int folder = prefix().lastIndexOf('/') + 1;
        AntPathMatcher paths = new AntPathMatcher();
        return key -> paths.match(text.substring(folder), key.substring(folder));
    }
}

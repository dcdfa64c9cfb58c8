package io.clusterboost.test.internal.server;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How one server is to run. */
public record ServerSettings(
        String address, int port, String username, String password, boolean durable, Map<String, String> extra) {

    /** The engine's own settings, overridden by the user's, as {@code --name=value}. */
    List<String> options(Map<String, String> always, Map<String, String> unlessDurable) {
        Map<String, String> all = new LinkedHashMap<>(always);
        if (!durable) {
            all.putAll(unlessDurable);
        }
        all.putAll(extra);
        return all.entrySet().stream()
                .map(option -> "--" + option.getKey() + "=" + option.getValue())
                .toList();
    }
}

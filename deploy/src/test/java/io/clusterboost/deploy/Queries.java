package io.clusterboost.deploy;

import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The PromQL of the alerts and the dashboard. */
final class Queries {

    /** Functions and keywords, and the labels that Prometheus adds to every series. */
    private static final Set<String> NOT_OURS =
            Set.of("sum", "max", "by", "rate", "increase", "or", "unless", "offset", "job", "instance");

    private Queries() {}

    static List<String> ofAlerts() {
        return in("monitoring/alerts.yaml");
    }

    static List<String> ofDashboard() {
        return in("monitoring/dashboard.json");
    }

    /** The metrics and labels that a query names, and the values that it asks of labels. */
    static Set<String> wordsOf(String query) {
        return Pattern.compile("\\w+=\"\\w+\"|[a-z]\\w+")
                .matcher(query.replaceAll("\\[.*?]|\\d+m", ""))
                .results()
                .map(MatchResult::group)
                .filter(word -> !NOT_OURS.contains(word))
                .collect(Collectors.toSet());
    }

    private static List<String> in(String file) {
        return Manifests.documents(Path.of(file)).flatMap(Queries::within).toList();
    }

    private static Stream<String> within(JsonElement element) {
        if (element.isJsonArray()) {
            return element.getAsJsonArray().asList().stream().flatMap(Queries::within);
        }
        return !element.isJsonObject()
                ? Stream.empty()
                : element.getAsJsonObject().entrySet().stream()
                        .flatMap(field -> field.getKey().equals("expr")
                                ? Stream.of(field.getValue().getAsString())
                                : within(field.getValue()));
    }
}

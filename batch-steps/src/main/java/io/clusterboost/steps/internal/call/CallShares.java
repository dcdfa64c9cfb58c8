package io.clusterboost.steps.internal.call;

import io.clusterboost.jobs.internal.progress.StageFigures;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How a step's limit on calls is divided among its crews, and what they have called so far. A crew takes only what no
 * other holds, and holds a call until it has ended, so the calls in flight never add up to more than the limit.
 *
 * @param perSecond 0 for no rate
 * @param counts by stage, as {@link CallMeter} gives them
 */
record CallShares(int limit, double perSecond, Map<String, Share> crews, Map<String, Map<String, Long>> counts) {

    /** @param inFlight by stage */
    record Share(int held, int wanted, Map<String, Integer> inFlight) {}

    /** Crews that want less than an even part get what they want. What nobody wants is divided evenly too. */
    int fairFor(String crew, int wanted) {
        Map<String, Integer> wishes = new TreeMap<>();
        crews.forEach((name, share) -> wishes.put(name, share.wanted()));
        wishes.put(crew, wanted);
        List<String> modestFirst = wishes.entrySet().stream()
                .filter(wish -> wish.getValue() > 0)
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
        int count = modestFirst.size();
        int rank = modestFirst.indexOf(crew);
        int left = limit;
        int own = 0;
        for (int at = 0; at < count; at++) {
            int part = Math.min(wishes.getOrDefault(modestFirst.get(at), 0), left / (count - at));
            own = at == rank ? part : own;
            left -= part;
        }
        return rank < 0 ? 0 : own + left / count + (rank < left % count ? 1 : 0);
    }

    int freeFor(String crew) {
        long taken = crews.entrySet().stream()
                .filter(other -> !other.getKey().equals(crew))
                .mapToLong(other -> other.getValue().held())
                .sum();
        return (int) Math.max(0, limit - taken);
    }

    CallShares with(String crew, Share share, Map<String, Map<String, Long>> moreCounts) {
        Map<String, Share> all = new TreeMap<>(crews);
        all.put(crew, share);
        all.values().removeIf(each -> each.held() == 0 && each.wanted() == 0);
        return new CallShares(limit, perSecond, all, sum(counts, moreCounts));
    }

    CallShares steered(int newLimit, double newPerSecond, Predicate<String> isLive) {
        Map<String, Share> live = new TreeMap<>(crews);
        live.keySet().removeIf(isLive.negate());
        return new CallShares(newLimit, newPerSecond, live, counts);
    }

    StageFigures describe(String stage) {
        int inFlight = crews.values().stream()
                .mapToInt(share -> share.inFlight().getOrDefault(stage, 0))
                .sum();
        return CallMeter.describe(stage, counts.getOrDefault(stage, Map.of()), inFlight);
    }

    static Map<String, Map<String, Long>> sum(
            Map<String, Map<String, Long>> some, Map<String, Map<String, Long>> more) {
        Map<String, Map<String, Long>> sums = new TreeMap<>();
        Stream.of(some, more)
                .forEach(part -> part.forEach((stage, counts) -> counts.forEach((name, count) ->
                        sums.computeIfAbsent(stage, first -> new TreeMap<>()).merge(name, count, Long::sum))));
        return sums;
    }
}

package io.clusterboost.steps.internal.definition;

import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockParts;
import io.clusterboost.writers.internal.effects.Footprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a step's writer and its user say about the order of writes.
 *
 * @param anyOrder the user's word that the order does not matter
 * @param obstacle why the order may matter, where the writer's tables do not tell
 */
public record OrderNeeds(boolean anyOrder, List<Footprint> footprints, Optional<String> obstacle) {

    /** Of any other writer than ours nothing is known. Call within the step's scope. */
    static OrderNeeds of(Object writer, boolean anyOrder) {
        Object outermost = Scopes.targetOf(writer);
        List<Footprint> footprints = new ArrayList<>();
        List<String> obstacles = new ArrayList<>();
        StockParts.unwrapped(writer)
                .flatMap(part -> StockParts.asDatabaseWriter(part).stream())
                .forEach(ours -> {
                    ours.footprints().forEach(each -> footprints.add(ours.equals(outermost) ? each : each.wrapped()));
                    ours.unknownEffect().ifPresent(obstacles::add);
                });
        return new OrderNeeds(
                anyOrder, List.copyOf(footprints), obstacles.stream().findFirst());
    }
}

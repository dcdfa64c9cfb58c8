package io.clusterboost.writers.internal.replace;

import io.clusterboost.writers.internal.route.TableOptions;
import java.util.EnumSet;
import java.util.Set;

/**
 * What a user asked of a replace.
 *
 * @param filter names the part of the table that is replaced
 */
public record ReplaceOptions(TableOptions table, Condition filter, Set<Allowance> allowed) {

    /** What a replace refuses by default. */
    public enum Allowance {
        SHRINKING,
        CASCADE,
        KEYS_OF_INPUT
    }

    public ReplaceOptions where(Condition more) {
        return new ReplaceOptions(table, filter.and(more), allowed);
    }

    public ReplaceOptions allowing(Allowance more) {
        Set<Allowance> all = EnumSet.of(more);
        all.addAll(allowed);
        return new ReplaceOptions(table, filter, all);
    }

    boolean allows(Allowance allowance) {
        return allowed.contains(allowance);
    }

    boolean isFiltered() {
        return !filter.equals(Condition.ALWAYS);
    }
}

package io.clusterboost.readers.internal.values;

/** The choice on which the meaning of {@code 12,500} or {@code 04/03/2024} depends. */
public enum Convention {
    /** Nothing seen so far depends on it. */
    OPEN("no convention"),
    DECIMAL_POINT("a decimal point"),
    DECIMAL_COMMA("a decimal comma"),
    DAY_FIRST("the day first"),
    MONTH_FIRST("the month first");

    public final String description;

    Convention(String description) {
        this.description = description;
    }
}

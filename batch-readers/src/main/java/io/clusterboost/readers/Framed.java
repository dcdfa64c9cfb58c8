package io.clusterboost.readers;

/** A row, with the header record and the trailer of the file that it is in. See {@link Frame}. */
public record Framed<H, T, R>(H header, T row, R trailer) {}

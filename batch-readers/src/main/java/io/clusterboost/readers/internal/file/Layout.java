package io.clusterboost.readers.internal.file;

import io.clusterboost.readers.internal.blocks.Punctuation;
import java.util.List;

/**
 * Where a file's rows begin and what their fields are.
 *
 * @param names a name for each field, empty where the header has none
 * @param fewest the fewest fields that a row may have, if rows may lack the last ones that have names; else 0
 * @param width the most fields that a row may have: more than the names where rows end in a separator
 * @param headLines the lines before the rows
 * @param headBytes their length
 */
public record Layout(Punctuation dialect, List<String> names, int fewest, int width, int headLines, int headBytes) {}

package io.clusterboost.steps;

import org.junit.jupiter.api.Test;

abstract class MySqlFamilyLookUp extends LookUpContract {

    @Override
    String timestamp() {
        return "datetime(6)";
    }

    @Test
    void aCharacterThatTheColumnCannotHoldMatchesNoQuestionMark() {
        assertJoinsAsTheDatabaseDoes(
                "varchar(8) collate utf8mb4_bin", "'?';'😀';'я';'é'", "varchar(8) collate latin1_bin", "'?';'é'");
    }

    @Test
    void bytesMatchExactly() {
        String bytes = "x'ff00';x'ff';x'41';x'61'";
        assertJoinsAsTheDatabaseDoes("varbinary(4)", bytes, "varbinary(4)", bytes);
    }
}

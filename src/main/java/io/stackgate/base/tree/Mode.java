package io.stackgate.base.tree;

/** What an entry of a tree is. */
public enum Mode {
    FILE("100644"),
    EXECUTABLE("100755"),
    SYMLINK("120000"),
    SUBMODULE("160000"),
    FOLDER("40000");

    private final String octal;

    Mode(String octal) {
        this.octal = octal;
    }

    /** Old repositories hold other permission bits too; like Git, this looks only at the type and the owner's x. */
    static Mode of(int bits) {
        return switch (bits >> 12) {
            case 4 -> FOLDER;
            case 10 -> SYMLINK;
            case 14 -> SUBMODULE;
            default -> (bits & 64) != 0 ? EXECUTABLE : FILE;
        };
    }

    public String octal() {
        return octal;
    }

    public boolean isFile() {
        return this == FILE || this == EXECUTABLE;
    }
}

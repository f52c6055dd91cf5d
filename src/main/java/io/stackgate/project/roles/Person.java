package io.stackgate.project.roles;

/**
 * Who did something.
 *
 * @param id stable however they sign in: {@code local:<name>}, or an issuer and a subject
 * @param name for people to read
 */
public record Person(String id, String name) {

    public static Person local(String name) {
        return new Person("local:" + name, name);
    }

    public boolean is(Person other) {
        return id.equals(other.id);
    }
}

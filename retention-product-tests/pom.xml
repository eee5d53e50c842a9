<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoretention</groupId>
        <artifactId>trino-retention</artifactId>
        <version>0.2.0</version>
    </parent>

    <artifactId>retention-product-tests</artifactId>
    <description>Tests on a cluster inside one JVM, of the packaged zip in real servers, and of the manual</description>

    <properties>
        <!-- Trino settles its own dependencies -->
        <air.check.skip-enforcer>true</air.check.skip-enforcer>
        <air.test.jvmsize>4g</air.test.jvmsize>
        <air.test.jvm.additional-arguments>--add-modules=jdk.incubator.vector --sun-misc-unsafe-memory-access=allow -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m</air.test.jvm.additional-arguments>
        <!-- bin/test runs each of these on request -->
        <excludedGroups>dashboard,operations,presto,releases,soak</excludedGroups>
    </properties>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>io.trino</groupId>
                <artifactId>trino-root</artifactId>
                <version>${dep.trino.version}</version>
                <type>pom</type>
                <scope>import</scope>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <dependencies>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-exchange-filesystem</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-hive</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-iceberg</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-main</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-spi</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trino</groupId>
            <artifactId>trino-testing</artifactId>
            <scope>test</scope>
        </dependency>
        <!-- Only for the build order: the tests use the packaged files -->
        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>presto-retention-plugin</artifactId>
            <version>${project.version}</version>
            <type>pom</type>
            <scope>test</scope>
            <exclusions>
                <exclusion>
                    <groupId>*</groupId>
                    <artifactId>*</artifactId>
                </exclusion>
            </exclusions>
        </dependency>
        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>retention-benchmark</artifactId>
            <version>${project.version}</version>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>retention-cli</artifactId>
            <scope>test</scope>
        </dependency>
        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>retention-core</artifactId>
            <version>${project.version}</version>
            <type>test-jar</type>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>retention-launcher</artifactId>
            <scope>test</scope>
        </dependency>
        <!-- Only for the build order: the tests use the packaged files -->
        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>retention-server</artifactId>
            <version>${project.version}</version>
            <type>pom</type>
            <scope>test</scope>
            <exclusions>
                <exclusion>
                    <groupId>*</groupId>
                    <artifactId>*</artifactId>
                </exclusion>
            </exclusions>
        </dependency>

        <dependency>
            <groupId>io.trinoretention</groupId>
            <artifactId>trino-retention-plugin</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>org.assertj</groupId>
            <artifactId>assertj-core</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>org.junit.jupiter</groupId>
            <artifactId>junit-jupiter</artifactId>
            <scope>test</scope>
        </dependency>

        <dependency>
            <groupId>org.seleniumhq.selenium</groupId>
            <artifactId>selenium-chrome-driver</artifactId>
            <scope>test</scope>
        </dependency>
    </dependencies>
</project>

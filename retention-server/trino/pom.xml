<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <!-- The jars of a Trino server. It has no parent, whose library versions would override those that Trino was released with. -->
    <groupId>io.trinoretention</groupId>
    <artifactId>trino-server-jars</artifactId>
    <version>1</version>
    <packaging>pom</packaging>

    <properties>
        <dep.trino.version>483</dep.trino.version>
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
            <artifactId>trino-main</artifactId>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <plugin>
                <artifactId>maven-dependency-plugin</artifactId>
                <version>3.11.0</version>
                <executions>
                    <execution>
                        <id>class-path</id>
                        <goals>
                            <goal>build-classpath</goal>
                        </goals>
                        <phase>package</phase>
                        <configuration>
                            <includeScope>runtime</includeScope>
                            <outputFile>${project.build.directory}/trino-${dep.trino.version}.classpath</outputFile>
                        </configuration>
                    </execution>
                </executions>
            </plugin>
        </plugins>
    </build>

    <profiles>
        <!-- Off for the test of an older release, which needs only its engine -->
        <profile>
            <id>connectors</id>
            <activation>
                <property>
                    <name>!engineOnly</name>
                </property>
            </activation>
            <dependencies>
                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-hive</artifactId>
                    <scope>runtime</scope>
                </dependency>

                <dependency>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-iceberg</artifactId>
                    <scope>runtime</scope>
                </dependency>
            </dependencies>
        </profile>
    </profiles>
</project>

// Runs each line of standard input as a statement in an embedded ClickHouse, whose temporary database is deleted at the end of the input.
// A response is the line "OK" or an error message, then the rows as tab-separated values, then an empty line.
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { Session } from "chdb";

function executeStatement(session: Session, sql: string): string {
  try {
    return `OK\n${session.query(sql, "TabSeparated")}`;
  } catch (error) {
    return `${String(error).replaceAll("\n", " ")}\n`;
  }
}

using session = new Session();
for await (const sql of createInterface({ input: stdin })) {
  stdout.write(`${executeStatement(session, sql)}\n`);
}

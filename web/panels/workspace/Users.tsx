import type { User } from "./item";

export function Users({ users }: { users: User[] }) {
  return (
    <ul aria-label="Users">
      {users.map(({ kind, name }, index) => (
        <li key={index}>
          {name} <span className="muted">({kind})</span>
        </li>
      ))}
    </ul>
  );
}

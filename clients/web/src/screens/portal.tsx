import type { JSX } from "preact";
import { hearts } from "../hearts";
import { type Arrival, arrival, enter } from "../portal";
import { t } from "../text";
import { Button } from "../ui/controls";
import { Heading, Problem } from "../ui/frames";

const stayOut = (): void => arrival.set(null);

export function PortalScreen(arriving: Arrival): JSX.Element {
  const { name, question, problem } = arriving;
  return (
    <main class="page">
      <Heading>{t("app.name")}</Heading>
      {!question && !problem && (
        <p class="muted centred" role="status">
          {t("portal.entering")}
        </p>
      )}
      {question && (
        <section class="panel stack" data-testid="portal-question">
          <h2>{name ? t("portal.ask", { name }) : t("portal.ask.unnamed")}</h2>
          <p>{t(`portal.${question}`, { name: hearts.user?.username ?? "" })}</p>
          <div class="pair">
            <Button kind="primary" testId="portal-enter" onClick={() => enter(arriving)}>
              {t("account")}
            </Button>
            <Button testId="portal-stay" onClick={stayOut}>
              {t("cancel")}
            </Button>
          </div>
        </section>
      )}
      {problem && (
        <>
          <Problem code={problem === "not_found" ? "no_portal" : problem} />
          {!["bad_portal_token", "banned", "not_found"].includes(problem) && (
            <Button kind="primary" testId="portal-enter" onClick={() => enter(arriving)}>
              {t("retry")}
            </Button>
          )}
          <Button testId="portal-stay" onClick={stayOut}>
            {t("portal.skip")}
          </Button>
        </>
      )}
    </main>
  );
}

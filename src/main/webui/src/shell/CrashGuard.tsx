import { Component } from "react";
import type { ReactNode } from "react";
import { Failure } from "../ui/Notice";

interface Props {
  /** Going to another page clears the failure. */
  page: string;
  children: ReactNode;
}

/** Keeps a page that cannot be drawn from blanking the whole console. */
export class CrashGuard extends Component<Props, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(cause: Error) {
    return {
      error: new Error(
        `This page could not be shown. Reloading keeps unsaved work. (${cause.message})`,
      ),
    };
  }

  componentDidUpdate(previous: Props) {
    if (previous.page !== this.props.page && this.state.error) this.setState({ error: undefined });
  }

  render() {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}

import {render} from 'preact';
import {App} from './App';
import {listenToKeys} from './keys';
import {connect} from './server';

render(<App />, document.body);
listenToKeys();
connect();
